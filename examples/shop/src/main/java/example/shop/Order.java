package example.shop;

import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.util.UUID;

/** An order for teapots. */
@Entity
@Table(name = "shop_order")
public class Order {
  public enum Status {
    PLACED,
    SHIPPED,
    CANCELLED
  }

  @Id private String id = UUID.randomUUID().toString();

  private int quantity;

  @Enumerated(EnumType.STRING)
  private Status status = Status.PLACED;

  protected Order() {}

  Order(int quantity) {
    this.quantity = quantity;
  }

  public String getId() {
    return id;
  }

  public int getQuantity() {
    return quantity;
  }

  public Status getStatus() {
    return status;
  }

  void ship() {
    status = Status.SHIPPED;
  }

  void cancel() {
    status = Status.CANCELLED;
  }
}

package dev.offshoot;

import jakarta.enterprise.inject.Stereotype;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Registers a {@link Sequence} under a name. */
@Documented
@Stereotype
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
public @interface LongRunning {

  /** The name: 1 to 64 letters, digits or {@code $@#._-}. A duplicate fails deployment. */
  String value();

  /** False leaves a new sequence stopped until an operator starts it. */
  boolean autostart() default true;
}

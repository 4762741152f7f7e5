package example.shop;

import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.core.Application;

/** The shop's own API. Offshoot's is beside it, at {@code /offshoot/api}. */
@ApplicationPath("api")
public class ShopApi extends Application {}

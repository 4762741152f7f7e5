package dev.offshoot.embedded.shop;

import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.core.Application;

/** Lists no classes, so it takes every resource and provider that the server finds in the WAR. */
@ApplicationPath("api")
public class ShopApi extends Application {}

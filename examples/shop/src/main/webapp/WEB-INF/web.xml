<?xml version="1.0" encoding="UTF-8"?>
<!-- The front page is open to all. Offshoot guards /offshoot/* itself, with this login method. -->
<web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
  <security-constraint>
    <web-resource-collection>
      <web-resource-name>API</web-resource-name>
      <url-pattern>/api/*</url-pattern>
    </web-resource-collection>
    <auth-constraint>
      <role-name>sales</role-name>
    </auth-constraint>
  </security-constraint>

  <login-config>
    <auth-method>BASIC</auth-method>
    <realm-name>Shop</realm-name>
  </login-config>

  <security-role><role-name>sales</role-name></security-role>
</web-app>

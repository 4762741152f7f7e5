<?xml version="1.0" encoding="UTF-8"?>
<persistence xmlns="https://jakarta.ee/xml/ns/persistence" version="3.0">
  <persistence-unit name="shop">
    <jta-data-source>jdbc/shop</jta-data-source>
    <non-jta-data-source>jdbc/shopDirect</non-jta-data-source>
    <!-- With several servers, a cache in each would serve stale orders. -->
    <shared-cache-mode>NONE</shared-cache-mode>
    <properties>
      <property name="eclipselink.ddl-generation" value="create-or-extend-tables"/>
    </properties>
  </persistence-unit>
</persistence>

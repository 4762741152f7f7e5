<?xml version="1.0" encoding="UTF-8"?>
<server description="The database: embedded HSQLDB, or PostgreSQL when OFFSHOOT_DB_URL names one">
  <!--
    write_delay=false           a commit is on disk before it is acknowledged
    log_size=0                  no automatic checkpoint, which stalls all writers behind one open transaction
    tx_interrupt_rollback=true  an interrupt ends a lock wait
    The lock file stays on, so two servers cannot open one directory. After a hard kill the next
    start waits up to ten seconds for it to go stale.
  -->
  <variable name="OFFSHOOT_DB_URL"
            defaultValue="jdbc:hsqldb:file:${offshoot.data}/database/offshoot;user=SA;hsqldb.write_delay=false;hsqldb.tx=mvcc;hsqldb.default_table_type=cached;hsqldb.log_size=0;hsqldb.tx_interrupt_rollback=true;hsqldb.cache_rows=200000;hsqldb.cache_size=64000"/>
  <variable name="OFFSHOOT_DB_USER" defaultValue="offshoot"/>
  <variable name="OFFSHOOT_DB_PASSWORD" defaultValue=""/>
  <variable name="OFFSHOOT_DB_POOL_SIZE" defaultValue="50"/>

  <!-- The global library is visible to the application, which needs PGConnection to LISTEN. -->
  <library id="global">
    <fileset dir="${server.config.dir}/jdbc" includes="*.jar"/>
  </library>

  <!-- The type java.sql.Driver lets the URL choose the driver. Connections are one-phase.
       By the ApplicationName, a server that takes over finds this one's connections and ends them. -->
  <dataSource id="DefaultDataSource" jndiName="jdbc/offshoot" type="java.sql.Driver"
              isolationLevel="TRANSACTION_READ_COMMITTED" statementCacheSize="200">
    <jdbcDriver libraryRef="global"/>
    <connectionManager maxPoolSize="${OFFSHOOT_DB_POOL_SIZE}"/>
    <properties URL="${OFFSHOOT_DB_URL}" user="${OFFSHOOT_DB_USER}" password="${OFFSHOOT_DB_PASSWORD}"
                tcpKeepAlive="true" ApplicationName="offshoot-${wlp.server.uuid}"/>
  </dataSource>

  <!-- Leases, claims and the console still get a connection when tasks hold all of the above. -->
  <dataSource id="offshootEngine" jndiName="jdbc/offshootEngine" type="java.sql.Driver"
              transactional="false" isolationLevel="TRANSACTION_READ_COMMITTED" statementCacheSize="200">
    <jdbcDriver libraryRef="global"/>
    <connectionManager maxPoolSize="10" enableSharingForDirectLookups="false"/>
    <properties URL="${OFFSHOOT_DB_URL}" user="${OFFSHOOT_DB_USER}" password="${OFFSHOOT_DB_PASSWORD}"
                tcpKeepAlive="true" ApplicationName="offshoot-${wlp.server.uuid}"/>
  </dataSource>

  <transaction transactionLogDirectory="${offshoot.data}/tranlog"/>
</server>

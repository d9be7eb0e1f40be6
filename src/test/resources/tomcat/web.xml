<web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0" metadata-complete="true">
  <absolute-ordering/>
  <listener>
    <listener-class>MonitoredApp</listener-class>
  </listener>
</web-app>

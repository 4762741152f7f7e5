<web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
  <login-config>
    <auth-method>%s</auth-method>
    <realm-name>Shop</realm-name>
    <form-login-config>
      <form-login-page>/sign-in.html</form-login-page>
      <form-error-page>/sign-in.html</form-error-page>
    </form-login-config>
  </login-config>
</web-app>

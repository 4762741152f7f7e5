// With no validator, the page calls nothing but its own server.
SwaggerUIBundle({
  url: new URL("../../openapi", location.origin + location.pathname).href,
  dom_id: "#api",
  validatorUrl: null,
  deepLinking: true,
});

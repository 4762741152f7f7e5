description: This description.
paths:
  /openapi:
    get:
      summary: Get this document
      responses:
        "200": {description: OpenAPI 3.1, content: {application/json: {schema: {type: object}}}}
  /openapi/ui:
    get: {summary: Browse this document, responses: {"303": }}
  /openapi/ui/{file}:
    get:
      summary: Get a file of that page
      responses:
        "200": {description: The file, content: {text/html: {}, text/css: {}, text/javascript: {}}}

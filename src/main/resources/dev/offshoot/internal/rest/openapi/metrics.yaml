description: For Prometheus to scrape.
paths:
  /metrics:
    get:
      summary: Read this server's metrics
      responses:
        "200": {description: The Prometheus text format, content: {text/plain: {schema: {type: string}}}}

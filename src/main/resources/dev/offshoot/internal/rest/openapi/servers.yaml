description: The servers that share the queue.
paths:
  /servers:
    get: {summary: List the servers, responses: {"200": Servers}}
schemas:
  Servers:
    type: object
    required: [servers]
    properties:
      servers:
        type: array
        items:
          type: object
          properties:
            id: {type: integer}
            name: {type: string}
            started: {$ref: Time}
            expires: {$ref: Time}
            silent: {type: boolean, description: Its lease has run out.}
    examples:
      - servers: [{id: 1, name: offshoot, started: "2027-01-04T08:00:00Z", expires: "2027-01-04T09:30:06Z", silent: false}]

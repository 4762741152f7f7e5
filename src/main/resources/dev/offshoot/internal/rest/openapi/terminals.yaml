description: What the tasks of a lane send to its terminal.
paths:
  /terminals/{termid}/messages:
    get:
      summary: Wait for messages
      query: {after: The last message that the client has., wait: How long to wait for one.}
      responses: {"200": Messages}
schemas:
  Messages:
    type: object
    required: [messages]
    properties:
      messages:
        type: array
        items:
          type: object
          properties:
            sequence: {type: integer}
            sent: {$ref: Time}
            entry: {type: integer}
            transid: {type: string}
            data: {}
            binary: {type: string}
    examples: [{messages: [{sequence: 1, sent: "2027-01-04T09:30:00Z", entry: 42, transid: PRNT, data: Printed}]}]

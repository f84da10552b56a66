properties:
  confidence_curves:
    type: object
    additionalProperties: false
    properties:
      levels:
        type: array
        minItems: 1
        uniqueItems: true
        items: { type: number, exclusiveMinimum: 0, exclusiveMaximum: 1 }
      fewest_samples: { type: integer, minimum: 1 }
      most_samples: { type: integer, minimum: 1 }

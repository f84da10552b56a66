properties:
  colouring:
    type: object
    additionalProperties: false
    properties:
      mean: &vector { type: array, minItems: 2, maxItems: 2, items: { type: number } }
      covariance: { type: array, minItems: 2, maxItems: 2, items: *vector }
      samples: { type: integer, minimum: 1 }

properties:
  symmetry:
    type: object
    additionalProperties: false
    properties:
      mean: &positive { type: array, minItems: 2, maxItems: 2, items: { type: number, exclusiveMinimum: 0 } }
      variance: *positive

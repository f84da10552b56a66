properties:
  study_sets: { type: integer, minimum: 1 }
  shards: { type: integer, minimum: 1, maximum: 10000 }
  study:
    type: object
    additionalProperties: false
    properties:
      shares: { type: array, items: { type: integer, minimum: 0 }, contains: { minimum: 1 } }
      mean_limit: &positive { type: number, exclusiveMinimum: 0 }
      variance_range: { type: array, minItems: 2, maxItems: 2, items: *positive }

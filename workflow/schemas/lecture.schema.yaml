properties:
  false_alarm: &fraction { type: number, exclusiveMinimum: 0, exclusiveMaximum: 1 }
  lecture_ratio:
    type: object
    additionalProperties: false
    properties:
      prior: *fraction
      samples: &several { type: integer, minimum: 2 }
  lecture_bounds:
    type: object
    additionalProperties: false
    properties:
      priors: &fractions { type: array, minItems: 1, uniqueItems: true, items: *fraction }
  lecture_distance:
    type: object
    additionalProperties: false
    properties:
      features: &counts { type: array, minItems: 1, uniqueItems: true, items: { type: integer, minimum: 1 } }
      training: *several
      repeats: *several
      false_alarms: *fractions
  lecture_one_class:
    type: object
    additionalProperties: false
    properties:
      bayes_error: { type: number, minimum: 0.001, maximum: 0.45 }
      features: *counts
      fitted_features: *counts
      repeats: *several
  lecture_shapes:
    type: object
    additionalProperties: false
    properties:
      training: *several
      new: *several
  lecture_crops:
    type: object
    additionalProperties: false
    properties:
      training: { type: integer, minimum: 32 }
  lecture_false_alarms:
    type: object
    additionalProperties: false
    properties:
      training: { type: integer, minimum: 2, maximum: 225 }
      repeats: { type: integer, minimum: 1 }
      refit_every: { type: integer, minimum: 1 }

"""A cmocka program for a schema. The evaluator says what each call must answer."""

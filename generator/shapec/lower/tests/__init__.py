"""A cmocka program for a schema."""

"""The expression compiler: invariants, relations and functions as C.

The model's expressions become a tree of C, which passes tidy and one printer prints.

| module                                       | its job                                        |
|----------------------------------------------|------------------------------------------------|
| entry_points                                 | the public functions                           |
| function_bodies, rule_checks, lets           | one function's work: rules, lets and result    |
| early_exits, proofs                          | short cases first; what rules have shown       |
| expressions, comprehensions, call_sites      | each form of expression                        |
| compiler                                     | the state that those share                     |
| coerce, failures                             | constraints on a value; reporting a failure    |
| integers, int_arithmetic, float_arithmetic   | numbers                                        |
| int_functions, texts                         | powers and enums' numbers; the bytes of text   |
| switches                                     | exhaustive choices                             |
| logic, comparisons, branches                 | truths; values that come from several branches |
| places, sequences, loops, aggregates         | stored data, lists and loops                   |
| builder, operands, conditions                | the function being built, and what is known    |
| tree, passes, fast_paths, printer            | C as data, its passes, and its text            |
"""

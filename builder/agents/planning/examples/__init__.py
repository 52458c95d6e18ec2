"""Made-up data: what sample tools answer, and the tests that use it. No model is needed."""

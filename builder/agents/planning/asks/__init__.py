"""Every question that the designer puts to a model. Callers check the answers before using them.

Instructions and examples never vary, so that engines can cache them.
"""

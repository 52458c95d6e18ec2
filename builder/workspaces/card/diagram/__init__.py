"""The diagram of tables and links.

Tables sit on a grid (`placing`), lines run along the gaps between them (`routing`), and each gap
grows to fit its lines (`drawing`). So no line crosses a box, and the width stays bounded.
"""

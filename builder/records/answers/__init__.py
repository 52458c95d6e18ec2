"""What a workspace works out for its people: the home page's tiles, and help with formulas."""

"""What joins a page to the rest of a business: forms, lists of records, and an agent."""

"""The CRM: tables, fields, views, rules and records. It knows nothing of language models."""

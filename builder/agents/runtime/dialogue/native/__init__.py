"""For a hosted model: it calls tools and words its replies, and code checks both."""

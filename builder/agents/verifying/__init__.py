"""How a customer proves who they are: with a passkey, or a token that the site has signed."""

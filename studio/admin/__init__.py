"""The super-admins' site. Each app's `admin` module adds its own pages to it."""

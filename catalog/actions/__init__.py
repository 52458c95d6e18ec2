"""Everything that changes the catalog. Pages, the admin and the API all call these."""

"""What every page and route shares: error formats, the content policy and the health check."""

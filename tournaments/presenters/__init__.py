"""What the API, the admin, the pages and the commands all show, arranged for showing."""

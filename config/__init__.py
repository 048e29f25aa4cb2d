"""The site: settings, routes, processes and error formats."""

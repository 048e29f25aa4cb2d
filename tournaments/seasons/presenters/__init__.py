"""Charts, grids and workbooks, arranged for showing."""

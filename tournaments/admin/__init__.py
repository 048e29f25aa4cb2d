"""The organiser's pages. They read through selectors, and write only through services."""

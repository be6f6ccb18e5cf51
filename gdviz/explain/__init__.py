"""Why descent and OLS differ, what would mend it, and the words for both."""

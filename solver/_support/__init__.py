"""What every other folder needs: errors, budgets and workers."""

"""Each job yields rows of the table. The peers are imported only in the processes that time them."""

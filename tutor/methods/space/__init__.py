"""What methods on points share: the data as read, its scaling, the metric, and their plots."""

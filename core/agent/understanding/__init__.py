"""Reading a message: what is learnt from examples, and the grammar that is not."""

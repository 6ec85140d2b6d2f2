"""A searchable, unchanging copy of one snapshot."""

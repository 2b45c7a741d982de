"""The data of a web page. resources/web/types.js describes it, for the script that reads it."""

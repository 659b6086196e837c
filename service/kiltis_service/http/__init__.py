"""A Litestar plugin: strict decoding, problem documents, streams and the OpenAPI document."""

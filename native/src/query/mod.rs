//! Queries, which C# evaluates without the compiler.

/// The tree that C# walks, or `None` for a query that needs the compiler.
pub fn parse(_query: &str) -> Option<serde_json::Value> {
    None
}

/// The query as the compiler is to see it.
pub fn to_csharp(query: &str) -> String {
    query.to_owned()
}

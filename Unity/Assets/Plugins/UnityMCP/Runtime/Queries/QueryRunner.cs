#nullable enable
using System.Threading.Tasks;

namespace UnityMCP
{
    internal static class QueryRunner
    {
        [Handler("query")]
        static Task<object?> Run(Operation operation)
        {
            var tree = operation.Prepared["tree"];
            if (tree.IsNull) return SnippetRunner.Run(operation);
            Query query;
            try
            {
                query = new Query(tree);
            }
            catch (BeyondEvaluatorException)
            {
                throw new NeedsCompilerException();
            }
            if (!UnityEngine.Application.isPlaying) Effects.Account(query, operation);
            var value = query.Evaluate();
            if (value == null && query.MissingPath is { } path) operation.Note(SceneLookup.Missing(path));
            return Task.FromResult(value);
        }
    }
}

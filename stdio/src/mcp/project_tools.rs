//! Lists a project's own tools, and tells the assistant when that list has changed.

use rmcp::model::{Tool as McpTool, ToolAnnotations};
use rmcp::{Peer, RoleServer};
use unity_mcp_protocol::tools::ProjectTool;

use super::Session;

impl Session {
    pub(super) async fn list_project_tools(&self, peer: &Peer<RoleServer>) -> Vec<McpTool> {
        let tools = self.project_tools(peer).await;
        self.listed.lock().await.clone_from(&tools);
        tools.into_iter().map(describe).collect()
    }

    /// Calls `announce` after each change, until that fails or the assistant has gone.
    pub(super) async fn announce_changes<Sending: Future<Output = bool>>(
        &self,
        peer: &Peer<RoleServer>,
        announce: impl Fn() -> Sending,
    ) {
        let mut changes = self.client.tool_changes();
        while changes.changed().await.is_ok() && !peer.is_transport_closed() {
            let tools = self.project_tools(peer).await;
            let listed = std::mem::replace(&mut *self.listed.lock().await, tools.clone());
            if listed != tools && !announce().await {
                return;
            }
        }
    }

    async fn project_tools(&self, peer: &Peer<RoleServer>) -> Vec<ProjectTool> {
        // Most projects have none, and then the assistant need not be asked for its roots.
        let all = self.client.project_tools(None).await;
        if all.is_empty() {
            return all;
        }
        match self.client.default_project(self.roots_project(peer).await.as_deref()) {
            Some(project) => self.client.project_tools(Some(project)).await,
            None => all,
        }
    }
}

fn describe(ProjectTool { name, description, read_only, input_schema }: ProjectTool) -> McpTool {
    let described = McpTool::new(name, description, input_schema.as_object().cloned().unwrap_or_default());
    if read_only { described.with_annotations(ToolAnnotations::new().read_only(true)) } else { described }
}

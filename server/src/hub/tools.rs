//! The tools that the instances' projects define.

use serde_json::{Value, json};
use unity_mcp_protocol::tools::ProjectTool;

use super::{Hub, LinkId};

impl Hub {
    pub fn take_tools(&mut self, link: &LinkId, tools: Vec<ProjectTool>) {
        let Some(instance) = self.linked(link) else { return };
        instance.peer.tools = tools;
        let peer = instance.peer.clone();
        // If this fails, the next server lists the earlier ones until Unity has reconnected.
        let _ = self.store.write(|writer| writer.remember(&peer));
        self.tools_changed.send_replace(());
    }

    /// Each with its `project`, in a fixed order.
    pub fn tools(&self, project: Option<&str>) -> Vec<Value> {
        let mut peers: Vec<_> = self.instances.values().map(|instance| &instance.peer).collect();
        peers.retain(|peer| project.is_none_or(|project| peer.identity.project == project));
        peers.sort_by_key(|peer| (&peer.identity.project, peer.identity.pid));
        let owned = peers.iter().flat_map(|peer| peer.tools.iter().map(|tool| (&peer.identity.project, json!(tool))));
        owned
            .map(|(project, mut tool)| {
                tool["project"] = json!(project);
                tool
            })
            .collect()
    }
}

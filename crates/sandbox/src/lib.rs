//! A throwaway home for the operator: a real Kubernetes control plane with no nodes, and simulated clouds, all on
//! loopback. [`Sandbox`] is the whole of it. Tests that need an operator or a cloud each take the parts.

mod account;
mod clouds;
mod cluster_api;
mod control_plane;
mod crds;
mod exec;
mod image;
mod operator;
mod process;
pub mod programs;
mod sandbox;
mod scratch;
mod tether;

pub use control_plane::{ControlPlane, connect};
pub use exec::exec;
pub use image::ImageServer;
pub use operator::Operator;
pub use sandbox::{Options, Sandbox};

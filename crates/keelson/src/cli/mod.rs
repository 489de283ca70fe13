//! What the commands for people share: the terminal, the way to the cluster, and the choice of objects.

mod catalog;
pub mod cluster_api;
mod connection;
mod inventory;
pub mod plugin;
mod selection;
pub mod terminal;

pub use self::catalog::Catalog;
pub use self::connection::{Connection, explain};
pub use self::inventory::{Inventory, Reach};
pub use self::selection::Selection;

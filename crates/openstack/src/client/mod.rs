//! The OpenStack client. It knows nothing of Kubernetes.

mod api;
mod catalog;
mod clouds_yaml;
mod collection;
mod fault;
mod login;
mod query;
mod session;
mod survey;

pub use self::api::{Api, Call};
pub use self::catalog::Service;
pub use self::clouds_yaml::{CloudConfig, ConfigError};
pub use self::collection::{Collection, Paging};
pub use self::query::{Query, TagMatch};
pub use self::session::Sessions;
pub use self::survey::{Listed, Sighting};

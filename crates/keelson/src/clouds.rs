//! The choice of clouds.

use std::sync::Arc;

use clap::ValueEnum;
use keelson_engine::Kind;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Cloud {
    Openstack,
    Pcd,
    Oxide,
    Ovirt,
}

#[derive(clap::Args)]
pub struct Selection {
    /// Only this cloud's kinds; repeatable [default: all]
    #[arg(long = "cloud", value_name = "NAME", value_delimiter = ',', ignore_case = true)]
    clouds: Vec<Cloud>,
}

impl Selection {
    pub fn apply(&self, mut kinds: Vec<Arc<dyn Kind>>) -> Vec<Arc<dyn Kind>> {
        let chosen = |kind: &dyn Kind| {
            Cloud::from_str(kind.descriptor().cloud, true).is_ok_and(|cloud| self.clouds.contains(&cloud))
        };
        kinds.retain(|kind| self.clouds.is_empty() || chosen(&**kind));
        kinds
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_clouds_divide_the_kinds_between_them() {
        let all = crate::kinds(&Arc::default(), keelson_oxide::Settings::default());
        let count = |&cloud| Selection { clouds: vec![cloud] }.apply(all.clone()).len();
        let counts: Vec<_> = Cloud::value_variants().iter().map(count).collect();
        assert!(!counts.contains(&0), "{counts:?}");
        assert_eq!(counts.iter().sum::<usize>(), all.len());
        assert_eq!(Selection { clouds: Vec::new() }.apply(all.clone()).len(), all.len());
    }
}

use super::*;
pub fn gather(_: &Path) -> Result<(Vec<String>, LeastSquares)> {
    anyhow::bail!("later")
}

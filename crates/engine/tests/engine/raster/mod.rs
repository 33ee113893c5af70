//! The renderer. Every set of kernels is held, pixel for pixel, to a plain painter that works from
//! the source pictures and knows nothing of bands, strips or tiles.

mod batches;
mod colours;
mod damage;
mod drawing;
mod edges;
mod light;
mod lines;
mod painter;
mod points;
mod rotation;
mod studio;
mod terrain;

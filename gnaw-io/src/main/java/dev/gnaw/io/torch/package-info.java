/** The files that PyTorch keeps tensors in: what {@code torch.save} writes, and safetensors. Nothing here knows a layer. */
@NullMarked
package dev.gnaw.io.torch;

import org.jspecify.annotations.NullMarked;

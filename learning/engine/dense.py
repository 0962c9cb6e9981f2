"""The default network: small, residual and fully convolutional."""

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.fusion import fuse_conv_bn_eval

from learning.engine.network import Network, Recipe

DARK = 8  # grey levels added before dividing, so that noise in the dark stays small


class Layer(nn.Module):
    """Convolution, batch norm and ReLU, with a shortcut wherever the shape stays the same."""

    def __init__(
        self, inputs: int, outputs: int, stride: int = 1, size: int = 3, relu: bool = True
    ) -> None:
        super().__init__()
        self.convolution = nn.Conv2d(inputs, outputs, size, stride, size // 2, bias=False)
        self.norm: nn.Module = nn.BatchNorm2d(outputs)
        self.relu = relu
        self.has_shortcut = inputs == outputs and stride == 1

    def forward(self, inputs: Tensor) -> Tensor:
        outputs: Tensor = self.norm(self.convolution(inputs))
        if self.has_shortcut:
            outputs += inputs
        return outputs.relu_() if self.relu else outputs

    def fold(self) -> None:
        if isinstance(self.norm, nn.BatchNorm2d):
            self.convolution = fuse_conv_bn_eval(self.convolution, self.norm)
            self.norm = nn.Identity()


class DenseNet(Network):
    stride = 16
    reach = 192
    recipe = Recipe(
        steps=3000, batch=32, crop=128, learning_rate=0.004, weight_decay=0.02, muon_rate=0.01
    )

    def __init__(self, classes: int) -> None:
        super().__init__()
        self.detail = nn.Sequential(
            Layer(1, 16, stride=4, size=7),
            Layer(16, 32, stride=2),
            Layer(32, 32),
            Layer(32, 48, stride=2),
            Layer(48, 48),
        )
        # Context matters, and at half the resolution it costs a quarter.
        self.context = nn.Sequential(
            Layer(48, 64, stride=2), Layer(64, 64), Layer(64, 64), Layer(64, 48, size=1, relu=False)
        )
        self.merge = Layer(48, 48)
        self.head = nn.Conv2d(48, classes, 1)

    def features(self, grey: Tensor) -> Tensor:
        detail = self.detail(local_contrast(grey))
        context = functional.interpolate(self.context(detail), scale_factor=2)
        rows, columns = detail.shape[2:]
        features: Tensor = self.merge((detail + context[..., :rows, :columns]).relu_())
        return features

    def fold(self) -> None:
        for layer in self.modules():
            if isinstance(layer, Layer):
                layer.fold()


def local_contrast(grey: Tensor) -> Tensor:
    """Each pixel relative to its surroundings, which takes out exposure and most shadow."""
    # Pooling and scaling one channel is slow in torch, so the full size is only summed and
    # multiplied, by bands of rows.
    count, _, rows, columns = grey.shape
    bands = grey.reshape(count, 1, rows // 16, 16, columns).sum(dim=3)
    cells = bands.view(count, 1, rows // 16, columns // 16, 16).sum(dim=4) / 16**2
    mean = functional.avg_pool2d(cells, 3, stride=1, padding=1, count_include_pad=False)
    gain = functional.interpolate(4 / (mean + DARK), scale_factor=4, mode="bilinear")
    gain = gain.repeat_interleave(4, dim=3)[:, :, :, None]
    relative = torch.addcmul(gain * DARK - 4, grey.reshape(count, 1, rows // 4, 4, columns), gain)
    return relative.view_as(grey)

func.func @forms(%i: i32, %n: index, %c: i1, %b: !forms.box<f32>, %w: !forms.wire<8 bits>, %t: tensor<8x8xf32>) -> f32 {
  %0 = forms.add saturating %i, %i : i32
  %1 = forms.add wrapping %i, %0 {note = #forms.typed<1> : i8} : i32
  %2 = forms.count fast %n by 4
  %3 = forms.count exact %2 by -1 on "low|high"
  %4 = forms.open %b : <f32>
  forms.probe %w, %b <columns = 2, rows = 4> : <8 bits>, !forms.box<f32>
  forms.send
  forms.send values(%i, %4 : i32, f32) after %1 urgent
  %5 = forms.slice %t[%3, 2] order [1, 0] : (tensor<8x8xf32>) -> tensor<2x?xf32>
  forms.groups (%i, %n), (), (%c) : (i32, index), (), (i1)
  forms.tune depth 3 <{hidden = 2 : i64}> {tag}
  forms.when %c {
    %6 = forms.mix %i : (i32) -> f32
  } else {
    %6 = forms.mix %i with 2 * (salt | %n) : (i32) -> f32
  } attributes {likely}
  forms.fork[^a, ^b]
^a:
  return %4 : f32
^b:
  return %4 : f32
}
forms.circuit @ring {
  %0 = forms.add wrapping %1, %1 : i8
  %1 = forms.add wrapping %0, %0 : i8
}
forms.unit @adder(in %a : i8, out sum : i8) {
  %0 = forms.add wrapping %a, %a : i8
}

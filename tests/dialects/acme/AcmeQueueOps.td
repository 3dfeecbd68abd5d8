// This file makes sense only where AcmeOps.td includes it.

def Acme_PushOp : Acme_Op<"push", [TypesMatchWith<"the item is of the queue's type", "queue", "item",
                                                  "::llvm::cast<QueueType>($_self).getElement()">]> {
  let summary = "Adds an item to a queue";
  let arguments = (ins Acme_Queue:$queue, AnyType:$item);
  let results = (outs Acme_Token:$done);
  let assemblyFormat = "$item `into` $queue attr-dict `:` qualified(type($queue))";
}

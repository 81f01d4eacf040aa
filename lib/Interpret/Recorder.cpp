#include "Interpret/Interpreter.h"
#include "Interpret/KernelKeys.h"
#include "Interpret/Wrappers.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace launchlint {
namespace {

constexpr unsigned MaxCallerNotes = 6, LongestName = 72, MaxFirstLaunches = 16;

/// Whether its call is a step that notes show. A lambda is called close to where it is written.
bool isWorthANote(const ir::Function *Called) {
  return Called && (!Called->Name.empty() || (!Called->IsImplicit && !Called->HasSystemCode &&
                                              !(Called->IsMethod && Called->owner()->IsLambda)));
}

/// As in `assert(n == first)` or `if (n > capacity) return;`.
bool isComparedWithInput(const Term *Kept, const Term *Reached) {
  auto IsKept = [&](const Term *Side) { return llvm::is_contained(symbolsIn(Side), Kept); };
  auto IsInput = [&](const Term *Side) { return !IsKept(Side) && Side->dependsOnInput(); };
  return llvm::any_of(subterms(Reached), [&](const Term *Test) {
    return (Test->Operation == Op::Less || Test->Operation == Op::Equal) &&
           llvm::any_of(Test->operands(), IsKept) && llvm::any_of(Test->operands(), IsInput);
  });
}

/// Notes what the code calls the functions on the way, and the inputs in the sizes.
void noteNames(Launch &Made, ArrayRef<const Term *> Sizes, Interpreter &Run) {
  auto HasInputs = [](const Term *Each) { return Each->dependsOnInput(); };
  llvm::SmallPtrSet<const Term *, 32> Parts;
  if (llvm::any_of(Sizes, HasInputs))
    Parts.insert_range(llvm::make_filter_range(subterms(Sizes), HasInputs));
  llvm::SmallVector<const Frame *> Unnamed;
  for (const Frame *Open = Run.Current; Open; Open = Open->Caller) {
    // A lambda's variables count as those of the function that runs it.
    Unnamed.push_back(Open);
    StringRef Function = nameOf(Open->Function);
    if (Function.empty())
      continue;
    Made.Functions.push_back(Function.str());
    for (const Frame *Scope : Parts.empty() ? ArrayRef<const Frame *>() : ArrayRef(Unnamed))
      for (const auto &[Variable, Slot] : Scope->Variables) {
        const auto *Place = dyn_cast_or_null<ReferenceValue>(Slot);
        const Value *Held =
            Place && Place->To.Path.empty() ? Run.Store.Now.read(Place->To.Root) : Slot;
        std::optional<NumberType> Type = Held ? Run.Make.typeOf(Held) : std::nullopt;
        if (const Term *Is = Type ? stripConversions(Run.Make.term(Held, *Type)) : nullptr;
            Parts.contains(Is))
          Made.Names.push_back({Function.str(), Variable->Name.str(), Is});
      }
    Unnamed.clear();
  }
  if (Run.Entry)
    Made.EntryAt = Run.Entry->At->start();
}

/// Whether a template launches, in a run that began at one which no unreadable code instantiates.
bool isInIdleTemplate(Interpreter &Run, const Frame *Launching) {
  const ir::Function *Entry = Run.Entry, *Innermost = Launching->Definition;
  if (!Entry || !Entry->IsDependent || !Innermost || !Innermost->IsDependent)
    return false;
  const ir::Class *Owner = Entry->IsMethod ? Entry->owner() : nullptr;
  auto IsInLostCode = [&](StringRef Name) {
    return Run.Code.Link.usageIn(Entry->In, Name).IsInLostCode;
  };
  return !IsInLostCode(spellingOf(Entry)) &&
         !(Owner && (*Owner->HasUnknownBase || IsInLostCode(Owner->Name)));
}

} // namespace

std::vector<const Term *> Recorder::numbersPassed(const Value *Kernel,
                                                  ArrayRef<const Value *> Arguments) {
  std::vector<const Term *> Numbers;
  for (const Value *Argument : Arguments) {
    std::optional<NumberType> Type = Make.typeOf(Argument);
    Numbers.push_back(Type ? Make.term(Argument, *Type) : nullptr);
  }
  const auto *Function = dyn_cast<FunctionValue>(Kernel);
  if (!Function || !Function->Declaration->Definition)
    return Numbers;
  // Until an instantiation gets its body, its definition is the template's, whose types are open.
  const ir::Function *Declared = Function->Declaration;
  if (Declared->Arity != Arguments.size()) {
    Numbers.resize(std::min<size_t>(Numbers.size(), Declared->Arity));
    return Numbers;
  }
  for (auto [Parameter, Argument] : llvm::zip(*Declared->Parameters, Arguments))
    for (const ir::Field *Field : sizeFieldsOf(Parameter)) {
      std::optional<NumberType> Type = Run.numberTypeOf(Field->Type);
      Numbers.push_back(Type ? Make.term(Make.part(Argument, Make.keyOf(Field)), *Type) : nullptr);
    }
  return Numbers;
}

bool Recorder::isOthersKernel(const Value *Kernel) const {
  const auto *Function = dyn_cast<FunctionValue>(Kernel);
  return Function && Function->Declaration->IsKernel && !Link.isOwn(Function->Declaration);
}

std::string Recorder::kernelKey(const Value *Kernel) {
  const auto *Function = dyn_cast<FunctionValue>(Kernel);
  if (!Function || !Function->Declaration->IsKernel || isOthersKernel(Kernel))
    return "";
  std::string Key = keyOfKernel(*Function);
  Run.Found.Kernels.try_emplace(Key, Function);
  return Key;
}

void Recorder::launch(Launch Made, const Value *Kernel, ArrayRef<const Value *> Arguments,
                      const ir::Site *At) {
  Run.countEffect();
  // The kernel may write what it is pointed to. A lambda that it gets holds only copies.
  for (const Value *Argument : Arguments)
    if (!isa<ClosureValue, FunctionValue>(Argument))
      Store.overwrite(Argument, "may be written by a kernel");
  // So it may pinned memory, which it reaches by another address.
  Store.forgetForeign("may be written by a kernel");
  if (Run.isInKernel() || !Run.isRecording())
    return;
  Made.Where = At->Where->start();
  Made.Spelled = At->Spelled->start();
  const Frame *Wrapper = wrapperOf(Run, Made, Kernel);
  if (Wrapper) {
    Made.Callers = {{Made.Where, "the launch itself is made here"}};
    Made.Where = Wrapper->CalledAt->At->start();
  }
  // A library picks among its ways to launch, which are all one to its caller.
  for (const Frame *Open = Current; libraryCallAround(Open); Open = Open->Caller) {
    const auto *Call = Open->CalledAt ? Open->CalledAt->refers<ir::Site>() : nullptr;
    At = Call ? Call : At;
    Made.Spelled = Made.Where;
  }
  Run.Paths.forEachAlternative(Kernel, [&](const Value *Each) {
    // A launch is judged by the file that holds it, and by the one that defines its kernel.
    const auto *Function = dyn_cast<FunctionValue>(Each);
    if (Current->Definition && !Link.isOwn(Current->Definition) &&
        !(Function && Link.isOwn(Function->Declaration) && Function->Declaration->Definition))
      return Make.zero();
    Launch One = Made;
    if (isOthersKernel(Each))
      One.KernelName = Function->Declaration->Name;
    One.KernelKey = kernelKey(Each);
    One.KernelStep = Function ? Make.lineageOf(Each) : nullptr;
    One.Arguments = numbersPassed(Each, Arguments);
    recordOne(std::move(One), At, Wrapper);
    return Make.zero();
  });
}

void Recorder::recordOne(Launch Made, const ir::Site *At, const Frame *Wrapper) {
  llvm::SmallVector<const Term *, 12> Sizes{Made.Shared};
  for (const Shape *Each : {&Made.Grid, &Made.Block, Made.Cluster ? &*Made.Cluster : &Made.Grid})
    llvm::append_range(Sizes, Each->Dim);
  if (!Frozen.empty())
    for (const Term *Part : symbolsIn(Sizes))
      if (auto Kept = Frozen.find(Part);
          Kept != Frozen.end() && !isComparedWithInput(Part, Store.Now.Reached->Whole))
        Made.Frozen = Kept->second;
  for (auto Slot = KernelSettings.lower_bound({Made.KernelKey, Setting()});
       Slot != KernelSettings.end() && Slot->first.first == Made.KernelKey; ++Slot) {
    const auto *Set = dyn_cast<NumberValue>(Store.load(Slot->second));
    if (!Set || Set->Is->dependsOnOpaque())
      continue;
    Setting What = Slot->first.second;
    Made.Settings[What] = {What, Made.KernelKey, Set->Is, nullptr, Set->SetAt->start()};
    Sizes.push_back(Set->Is);
  }

  // The same launch again, under a narrower condition, says nothing new.
  std::vector<const void *> Identity(Sizes.begin(), Sizes.end());
  llvm::append_values(Identity, At, Wrapper ? Wrapper->CalledAt : nullptr);
  auto &[Earlier, Position] = Recorded[{Made.KernelKey, Identity}];
  if (Earlier && isWithin(Store.Now.Reached, Earlier))
    return Run.Errors.noteLaunch(Position, Sizes);
  Earlier = Store.Now.Reached;
  Position = Run.Found.Launches.size();
  Made.Reached = Terms.both(Earlier->Whole, Run.Outside.Invariants);
  llvm::append_range(Made.Callers, callers(Wrapper ? Wrapper->Caller : Current));
  bool LeavesFile = false;
  for (const Frame *Open = Current; Open; Open = Open->Caller) {
    if (Open->Handed && isWorthANote(Open->Function))
      Made.Handovers.push_back({Open->CalledAt->At->start(), Open->Handed});
    LeavesFile |= Open->Definition && !Link.isOwn(Open->Definition);
    if (Open->CalledAt && LeavesFile)
      Run.Found.LinkedCalls.push_back(Open->CalledAt->At->start());
  }
  noteNames(Made, Sizes, Run);
  Made.IsFromMain = Run.Entry && Run.Entry->IsMain;
  Made.IsFromTemplate = isInIdleTemplate(Run, Wrapper ? Wrapper->Caller : Current);
  Made.FollowsUnseenCall = Run.Unseen.MayHaveConfigured;
  if (auto &Kept = FirstLaunches[Made.KernelKey]; Kept.size() < MaxFirstLaunches)
    Kept.emplace_back(Run.Found.Launches.size(), Earlier);
  Repeats += Run.Entry && !Link.isOwn(Run.Entry) && FromAfar.isOneOfMany(Made, At);
  Run.Found.Launches.push_back(std::move(Made));
  Run.Found.Sites.push_back(At);
  Run.Errors.noteLaunch(Position, Sizes);
  // More steps for each launch, so that long files are seen whole.
  if (!Run.Repeat.isInLoop() && launchCount() < budget::RewardedLaunches)
    Run.StepLimit += budget::StepsPerLaunch;
}

size_t Recorder::launchCount() const { return Run.Found.Launches.size(); }

size_t Recorder::newsCount() const { return launchCount() - Repeats + Run.Found.Accesses.size(); }

std::vector<Note> Recorder::callers(const Frame *Innermost) {
  llvm::SmallVector<const Frame *> Chain;
  for (const Frame *Open = Innermost; Open; Open = Open->Caller)
    if (isWorthANote(Open->Function))
      Chain.push_back(Open);
  // The outermost calls usually hold the value, so a long chain loses its middle.
  if (Chain.size() > MaxCallerNotes)
    Chain.erase(Chain.begin() + MaxCallerNotes - 2, Chain.end() - 2);

  std::vector<Note> Notes;
  for (const Frame *Open : Chain) {
    std::string Name = displayName(Open->Function, Open->Enclosing);
    Name =
        "'" + (Name.size() > LongestName ? spellingOf(Open->Function).str() + "<...>" : Name) + "'";
    if (Open->CalledAt)
      Notes.push_back({Open->CalledAt->At->start(), Name + " is called here", /*IsCall=*/true});
    else if (std::optional<ir::Mark> Point = Open->Function->InstantiatedAt)
      Notes.push_back({(*Point)->start(), Name + " is instantiated here", /*IsCall=*/true});
  }
  return Notes;
}

std::vector<LaunchDemand> Recorder::launchesBefore(const std::string &Key) const {
  std::vector<LaunchDemand> Demands;
  if (auto Known = FirstLaunches.find(Key); Known != FirstLaunches.end() && !Key.empty())
    for (auto [Position, Paths] : Known->second)
      if (isWithin(Store.Now.Reached, Paths))
        Demands.push_back(Run.Found.Launches[Position].demand());
  return Demands;
}

void Recorder::fillNode(const Value *Node, size_t First) {
  Nodes[Node] = {First, Run.Found.Launches.size() - First};
}

llvm::MutableArrayRef<Launch> Recorder::launchesOfNode(const Value *Node) {
  auto [First, Count] = Nodes.lookup(Node);
  return llvm::MutableArrayRef(Run.Found.Launches).slice(First, Count);
}

void Recorder::set(const Value *Kernels, Setting What, const Term *Given, const Node *Site,
                   const Term *Device) {
  if (!NamedDevice)
    NamedDevice = Device;
  // Once devices differ, the last call may not be about the one that a launch runs on.
  bool MayBeElsewhere = Device && Device != NamedDevice;
  Run.Paths.forEachAlternative(Kernels, [&](const Value *Kernel) {
    if (isOthersKernel(Kernel))
      return Make.zero();
    std::string Key = kernelKey(Kernel);
    if (Run.isRecording())
      Run.Found.Settings.push_back({What, Key, Given, Store.Now.Reached->Whole,
                                    Site->written()->whole(), launchesBefore(Key),
                                    libraryCallAround(Current) != nullptr});
    // A call for a kernel that is not known for sure may undo any earlier one.
    if (Key.empty() || cast<FunctionValue>(Kernel)->Bindings)
      for (const auto &[Which, Slot] : KernelSettings)
        if (Which.second == What)
          Store.store(Slot, Run.untracked(Site, "may be set for any kernel"));
    if (Key.empty())
      return Make.zero();
    const Value *&Slot = KernelSettings[{Key, What}];
    if (!Slot)
      Slot = Store.allocate(Make.unknown(Symbol::Untracked, "an attribute", "is not set"));
    Run.store(Slot,
              Given && !MayBeElsewhere ? Make.number(Given)
                                       : Run.untracked(Site, "may have been set"),
              Site->At);
    return Make.zero();
  });
}

void Recorder::maySetAnything(const std::string &Key) {
  for (Setting What : {Setting::MaxDynamicShared, Setting::NonPortableCluster})
    Run.Found.Settings.push_back({What, Key, nullptr, Terms.truth(true)});
}

void Recorder::forgetOptIns() {
  for (const auto &[Which, Slot] : KernelSettings)
    if (Which.second == Setting::MaxDynamicShared || Which.second == Setting::NonPortableCluster)
      Store.store(Slot, Make.unknown(Symbol::Unseen, "an attribute", "may be set out of sight"));
}

void Recorder::noteEscape(const FunctionValue *Function) {
  if (!Function->Declaration->IsKernel)
    Run.Found.Missed.insert(Link.knownDefinitionOf(Function->Declaration));
  else if (!isOthersKernel(Function))
    maySetAnything(kernelKey(Function));
}

} // namespace launchlint
